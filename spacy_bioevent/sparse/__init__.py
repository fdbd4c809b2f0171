"""Hashed features and weight tables, shared by every linear model here."""
