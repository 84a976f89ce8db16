"""The map compiler: from a `.map` to a BSP with hulls, visibility and light."""
