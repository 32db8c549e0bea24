"""What a model predicts across a plane: a general method and its fast cases."""
