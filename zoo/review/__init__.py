"""The author's loop: try a model, label what users said, retrain, and see what changed."""
