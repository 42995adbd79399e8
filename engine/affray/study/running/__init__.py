"""Running many fights: batches, workers and tallies."""
