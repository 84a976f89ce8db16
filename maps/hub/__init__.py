"""The parts of `fs_hub`: a court between two arcades, a temple to its north, and a lift house."""
