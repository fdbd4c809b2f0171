"""Events to a labelled graph over a sentence's tokens, and back."""
