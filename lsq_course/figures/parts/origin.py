"""Lines through the origin, on axes that show it."""

from matplotlib.axes import Axes

from lsq_course.figures.live import Handle, LiveFigure


def far_end(ax: Axes, slope: float, share: float) -> tuple[float, float]:
    """The point that is this share of the way from the origin to where the line leaves the axes."""
    across = max(ax.get_xlim(), key=abs)
    bottom, top = ax.get_ylim()
    if not bottom <= slope * across <= top:
        across = (top if slope * across > top else bottom) / slope
    return share * across, share * across * slope


def slope_handle(figure: LiveFigure, ax: Axes, state: str) -> Handle:
    """A grip that swings a line about the origin, by setting the figure's slope `state`."""

    def swing(x: float, y: float) -> None:
        if x / max(ax.get_xlim(), key=abs) > 0.02:  # any nearer the y axis, the slope runs away
            setattr(figure, state, y / x)

    def end() -> tuple[float, float]:
        return far_end(ax, getattr(figure, state), 0.9)

    return Handle(ax, "End of the line", end, swing, body=lambda: [(0, 0), end()])
