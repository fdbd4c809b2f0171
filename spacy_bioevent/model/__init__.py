"""A trained model: scoring, finishing events, calibration and storage."""
