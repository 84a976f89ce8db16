"""A player that strafes perfectly, or as badly as it is told to. It only issues commands.

`pilot` picks each tick's keys and view, `legs` flies many pilots at once for a hop or so, and
`planner` finds the legs that lead along a `route` to the finish.
"""
