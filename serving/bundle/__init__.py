"""Many domains in one SavedModel, built from their separate exports."""
