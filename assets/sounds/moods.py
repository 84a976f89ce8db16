"""How monsters cry: the tunes and loudnesses that their voices share."""

# Tunes, as multiples of a throat's pitch.
CHALLENGE = (0.85, 1.25, 1.35, 1.1)
YELP = (1.4, 1.7, 1.1)
DYING = (1.4, 1.5, 1.1, 0.8, 0.55)
MUTTER = (0.9, 1, 0.85, 0.95, 0.8)

IDLE, HURT, LOUD, HUGE = 0.45, 0.7, 0.8, 1.0
