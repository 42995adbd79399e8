"""The parts from which each study builds its report."""
