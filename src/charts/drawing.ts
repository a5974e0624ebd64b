// How a plot looks in Chart.js.
import { Chart, Filler, LinearScale, LineController, LineElement, PointElement, Tooltip } from 'chart.js';
import type { ChartDataset, ChartOptions, Plugin } from 'chart.js';
import { moment, size, speed, speedScale } from '../units';
import { drawLabels } from './labels';
import type { Mark, Plot, Range } from './plots';

Chart.register(LineController, LineElement, PointElement, LinearScale, Filler, Tooltip);

/** Everything that one drawing depends on. */
export interface Scene {
  plot: Plot;
  top: number;
  range: Range;
  highlight: Range | null;
  colours: Record<'side' | 'ink' | 'text' | 'grid' | 'alarm' | 'surface' | 'highlight', string> &
    Record<'sides' | 'strong', string[]>;
}

export function coloursOf(element: Element): Scene['colours'] {
  const style = getComputedStyle(element);
  const read = (name: string): string => style.getPropertyValue(name).trim();
  return {
    side: read('--side'),
    sides: [read('--a'), read('--b')],
    strong: [read('--a-strong'), read('--b-strong')],
    ink: read('--text'),
    text: read('--muted'),
    grid: read('--grid'),
    alarm: read('--fault'),
    surface: read('--surface'),
    highlight: read('--highlight'),
  };
}

export function colourOf({ style, side }: Mark, { colours }: Scene): string {
  const shared: Partial<Record<Mark['style'], string>> = {
    dashed: colours.text,
    crosses: colours.alarm,
    band: colours.grid,
  };
  return shared[style] ?? colours.sides[side ?? -1] ?? colours.side;
}

function dataset(mark: Mark, scene: Scene): ChartDataset<'line'> {
  const { isLadder, level, format } = scene.plot;
  const colour = colourOf(mark, scene);
  const isUnderLevel = level !== undefined && format === speed;
  const looks: Record<Mark['style'], Partial<ChartDataset<'line'>>> = {
    // A ceiling's line must show through a solid area under it.
    area: { fill: 'origin', borderWidth: 0, backgroundColor: isUnderLevel ? `${colour}88` : colour },
    line: { borderWidth: isLadder ? 1.25 : 2, order: -1 },
    dashed: { borderDash: [5, 4], borderWidth: isLadder ? 1 : 1.5, order: -1 },
    dots: { showLine: false, pointRadius: 1.3, pointBorderWidth: 0 },
    crosses: { showLine: false, pointRadius: 5, pointStyle: 'crossRot', pointBorderWidth: 1.5, order: -1 },
    band: { fill: 'origin', borderWidth: 0 },
  };
  const data = mark.points.map(([at, value]) => (isLadder ? { x: value, y: at } : { x: at, y: value }));
  return {
    label: mark.label,
    data,
    borderColor: colour,
    backgroundColor: colour,
    pointRadius: 0,
    ...looks[mark.style],
  };
}

export function datasetsOf(scene: Scene): ChartDataset<'line'>[] {
  return scene.plot.marks.map((mark) => dataset(mark, scene));
}

/** Round steps, which for sizes below a megabyte are powers of two. */
function stepFor(top: number, format: Plot['format']): number {
  const unit = format === speed ? speedScale() : 1;
  const rough = Math.max(top, 1) / 4 / unit;
  if (format === size && top < 1e6) return 2 ** Math.ceil(Math.log2(rough));
  const power = 10 ** Math.floor(Math.log10(rough));
  return unit * power * ([1, 2, 5].find((step) => step * power >= rough) ?? 10);
}

function valueAxis({ plot, top }: Scene): { step: number; max: number } {
  const step = plot.isLadder ? 1 : stepFor(top, plot.format);
  return { step, max: Math.max(1, Math.ceil(top / step)) * step };
}

export function optionsOf(scene: Scene, sharpness: number): ChartOptions<'line'> {
  const { plot, top, range, colours } = scene;
  const axis = { type: 'linear', grid: { color: colours.grid }, border: { display: false } } as const;
  const ticks = {
    color: colours.text,
    font: { size: 11, family: getComputedStyle(document.body).fontFamily },
    maxRotation: 0,
  };
  const time = {
    ...axis,
    min: range[0],
    max: range[1],
    ticks: {
      ...ticks,
      maxTicksLimit: 7,
      includeBounds: false,
      callback: (at: number | string) => moment(Number(at)),
    },
  };
  const { step, max } = valueAxis(scene);
  const format = plot.format === size && top >= 1e6 ? (bytes: number) => `${bytes / 1e6} MB` : plot.format;
  const label = (value: number | string): string =>
    value === 0 && !plot.isLadder ? '0' : format(Number(value));
  const value = {
    ...axis,
    min: 0,
    max,
    ticks: { ...ticks, stepSize: step, callback: label },
  };
  // A fixed width keeps the time axes of all charts in line.
  const fixed = (width: number) => ({ afterFit: (scale: { width: number }) => void (scale.width = width) });
  return {
    animation: false,
    maintainAspectRatio: false,
    devicePixelRatio: sharpness,
    parsing: false,
    indexAxis: plot.isLadder ? 'y' : 'x',
    layout: { padding: { right: plot.isLadder ? 76 : 12, top: 4 } },
    interaction: { mode: 'nearest', intersect: false },
    scales: plot.isLadder
      ? {
          x: { ...value, position: 'top', grid: { color: colours.text } },
          y: {
            ...time,
            reverse: true,
            grid: { display: false },
            ticks: { ...time.ticks, padding: 50 },
            ...fixed(112),
          },
        }
      : { x: time, y: { ...value, ...fixed(72) } },
    plugins: {
      tooltip: {
        enabled: !plot.isLadder,
        displayColors: false,
        callbacks: {
          title: ([item]) => moment(item?.parsed.x ?? 0),
          label: (item) => `${item.dataset.label}: ${plot.format(item.parsed.y ?? 0)}`,
        },
      },
    },
  };
}

/** The background, the highlighted stretch and the labels. */
export function decorations(current: () => Scene): Plugin<'line'> {
  return {
    id: 'decorations',
    beforeDraw({ ctx, chartArea, scales, width, height }) {
      const { plot, highlight, range, colours } = current();
      ctx.fillStyle = colours.surface;
      ctx.fillRect(0, 0, width, height);
      const time = scales[plot.isLadder ? 'y' : 'x'];
      if (!highlight || !time) return;
      const [from = 0, to = 0] = highlight.map((at) =>
        time.getPixelForValue(Math.min(Math.max(at, range[0]), range[1])),
      );
      ctx.fillStyle = colours.highlight;
      if (plot.isLadder) ctx.fillRect(chartArea.left, from, chartArea.width, to - from);
      else ctx.fillRect(from, chartArea.top, to - from, chartArea.height);
    },
    afterDatasetsDraw: (chart) => drawLabels(chart, current()),
    afterDraw({ ctx, chartArea, scales }) {
      const { plot, range, colours } = current();
      if (!plot.notes) return;
      ctx.save();
      Object.assign(ctx, {
        fillStyle: colours.text,
        font: `600 11px ${getComputedStyle(document.body).fontFamily}`,
        textBaseline: 'middle',
      });
      for (const note of plot.notes.filter(({ at }) => at >= range[0] && at <= range[1])) {
        ctx.textAlign = note.end === 0 ? 'right' : 'left';
        ctx.fillText(
          note.text,
          note.end === 0 ? chartArea.left - 5 : chartArea.right + 5,
          scales.y?.getPixelForValue(note.at) ?? 0,
        );
      }
      ctx.restore();
    },
  };
}
