"""Equations: LaTeX to Office maths (OMML) and back."""
