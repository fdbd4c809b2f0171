"""The measure of the BioNLP Shared Tasks, and what can be learned from it."""
