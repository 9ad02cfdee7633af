"""Keeps the stored results of formulas current, with the evaluator in `formula`."""
