"""Parsed tokens to hashed features."""

#: Stored with a model. Changing a template or a column changes what weights mean: raise it then.
FEATURE_VERSION = 1
