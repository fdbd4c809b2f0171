"""Training: the online learner, Informed EM, stacking, calibration and teaching."""
