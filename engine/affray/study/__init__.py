"""Many fights: batches, workers, statistics, comparisons, sweeps and odds."""
