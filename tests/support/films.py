from aoc.features.show.film import Camera, Reel


def film_of(title, calls):
    """The film of these calls to `show`."""
    reel = Reel()
    camera = Camera(reel.take)
    for call in calls:
        camera.show(*call)
    camera.finish()
    return reel.film(title)
