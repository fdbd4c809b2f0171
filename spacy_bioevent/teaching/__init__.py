"""A transformer labels unlabelled text, and a small encoder learns from it. Needs torch."""
