"""Runs the engines that bench/compare has built, and makes tables and a chart of their times."""
