"""Training and scoring. Nothing here is needed to predict."""
