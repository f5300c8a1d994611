"""Judging each move of a game, and writing the verdicts as PGN, JSON or a page."""
