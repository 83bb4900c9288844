"""What every other part uses: errors, the `Parse` type, settings, progress and files."""
