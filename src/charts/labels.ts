// The ceiling and the words that are drawn on a chart.
import type { Chart } from 'chart.js';
import type { Scene } from './drawing';

const LINE_HEIGHT = 18;
const GAP = 8;

export function drawLabels({ ctx, chartArea, scales: { x, y } }: Chart, { plot, colours }: Scene): void {
  if (!x || !y) return;
  const { left, right, top, bottom } = chartArea;
  const colourOf = (side: number): string => colours.strong[side] ?? colours.text;
  ctx.save();
  if (plot.level !== undefined) {
    Object.assign(ctx, { strokeStyle: colourOf(plot.labels?.[0]?.side ?? 0), lineWidth: 1.5 });
    ctx.setLineDash([5, 4]);
    ctx.stroke(new Path2D(`M${left} ${y.getPixelForValue(plot.level)}H${right}`));
    ctx.setLineDash([]);
  }
  const taken: { from: number; to: number; line: number }[] = [];
  for (const { side, at, value, isKey, isBeside, ...label } of plot.labels ?? []) {
    const text = value > y.max ? `↑ ${label.text}` : label.text;
    ctx.font = `${isKey ? '700 15px' : '600 13px'} ${getComputedStyle(document.body).fontFamily}`;
    const width = Math.min(ctx.measureText(text).width, right - left);
    const [pointX, pointY] = [x.getPixelForValue(at), y.getPixelForValue(value)];
    const beside = pointX + GAP + width <= right ? pointX + GAP : pointX - 2 * GAP - width;
    const from = Math.max(left, Math.min(isBeside ? beside : pointX - width / 2, right - width));
    let line = Math.max(top + 12, Math.min(pointY + (isBeside ? 10 : -GAP), bottom - GAP));
    for (const other of taken)
      if (from < other.to && from + width > other.from && Math.abs(line - other.line) < LINE_HEIGHT)
        line = other.line + (other.line - LINE_HEIGHT > top + 12 ? -LINE_HEIGHT : LINE_HEIGHT);
    taken.push({ from, to: from + width, line });
    // A patch of the background keeps it readable over the marks.
    ctx.fillStyle = colours.surface;
    ctx.fillRect(from - 3, line - 13, width + 6, LINE_HEIGHT - 1);
    ctx.fillStyle = colourOf(side);
    ctx.fillText(text, from, line, width);
  }
  ctx.restore();
}
