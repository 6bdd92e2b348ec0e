"""The chart in docs/performance.md."""

from collections.abc import Sequence
from xml.sax.saxutils import escape

WIDTH, LABELS, BARS, LINE = 720, 260, 380, 30


def bar_chart(title: str, bars: Sequence[tuple[str, float]], baseline: str) -> str:
    """An SVG of ratios, with a line where they equal the baseline."""
    scale = BARS / max(1.1, *(ratio for _, ratio in bars))
    bottom = 44 + LINE * len(bars)
    parts = [
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 30}" '
            'font-family="sans-serif" font-size="14">'
        ),
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="12" y="24" font-weight="bold">{escape(title)}</text>',
        f'<path d="M{LABELS + scale:.0f} 38V{bottom}" stroke="#555" stroke-dasharray="4"/>',
        (
            f'<text x="{LABELS + scale:.0f}" y="{bottom + 18}" text-anchor="middle">'
            f"{escape(baseline)}</text>"
        ),
    ]
    for index, (name, ratio) in enumerate(bars):
        top, length = 44 + LINE * index, ratio * scale
        parts += [
            f'<text x="{LABELS - 10}" y="{top + 15}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{LABELS}" y="{top}" width="{length:.0f}" height="20" fill="#0072b2"/>',
            (
                f'<text x="{LABELS + length - 6:.0f}" y="{top + 15}" text-anchor="end" '
                f'fill="white">{ratio:.2f}</text>'
            ),
        ]
    return "\n".join([*parts, "</svg>\n"])
