"""The evaluator: compiling formulas, finding dependents and computing in order."""
