"""The viewer, on a part's example and on its input."""

from aoc.cli.terminal import show_status
from aoc.features.show.filming import Films
from aoc.features.show.viewer import view
from aoc.results import Source


def view_films(films: Films) -> bool:
    """Open the viewer, and return whether there was anything to see."""
    with show_status() as status:
        status("filming (Ctrl-C shows the frames so far)")
        part = films.latest_part()
        if part is None:
            return False
        source: Source = "example" if films.of("example", part) else "input"
        film, is_alone = films.of(source, part), False
        while film:
            other: Source = "input" if source == "example" else "example"
            status("")
            if not view(film, other if films.case(other, part) and not is_alone else None):
                break
            status(f"filming the {other} (Ctrl-C shows the frames so far)")
            if next_film := films.of(other, part):
                source, film = other, next_film
            else:
                film, is_alone = film._replace(title=f"{film.title} (the {other} has no frames)"), True
    return True
