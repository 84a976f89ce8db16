"""`foreshock analyze`: the figures and plots of a run or a trace."""
