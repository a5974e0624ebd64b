// Lays both sides over each other on one chart, and places the words that are written on it.
import type { Proof, Side, SideText } from '../bindings';
import { pictureOf } from '../charts/picture';
import { burstPlot, PLOTS, type Label, type Mark, type Plot, type Point, type Range } from '../charts/plots';

export type ProofName = 'bursts' | 'speed' | 'sequence';

/** A ceiling lower than this share of the chart would be lost in its axis; the other side is cut off instead. */
const LOWEST_LEVEL = 1 / 12;
/** Room above the highest mark for the words on it. */
const HEADROOM = 1.2;

export function proofPlot(
  name: ProofName,
  proof: Proof,
  sides: Side[],
  texts: SideText[],
  range: Range,
): Plot {
  const marks: Mark[] = [];
  const labels: Label[] = [];
  let [top, format] = [proof.level ?? 0, String as Plot['format']];
  let peakAt = 0;
  for (const [place, [side, peakText]] of proof.sides.entries()) {
    const measured = sides[side];
    if (!measured) continue;
    const picture = pictureOf(measured);
    // Two sides' bars are each half as wide, so that they stand between one another.
    const plot =
      name === 'bursts' ? burstPlot(picture, range, 0.72 / proof.sides.length) : PLOTS[name](picture, range);
    const data = plot.marks.find(({ style }) => style === 'area' || style === 'dots');
    if (!data) continue;
    const style = place > 0 && name === 'speed' ? 'line' : data.style;
    marks.push({ ...data, style, side, label: texts[side]?.name ?? '' });
    if (place === 0) marks.push(...plot.marks.filter((mark) => mark.style === 'crosses'));
    const [at, value] = data.points.reduce(
      (most: Point, point) => (point[1] >= most[1] ? point : most),
      [0, 0],
    );
    if (place === 0) peakAt = at;
    if (peakText) labels.push({ text: peakText, side, at, value, isBeside: true });
    [top, format] = [Math.max(top, value), plot.format];
  }
  top = Math.min(top * HEADROOM, (proof.level ?? Infinity) / LOWEST_LEVEL);

  const side = proof.sides[0]?.[0] ?? 0;
  const { start_ms: from, end_ms: to } = proof.stretch ?? { start_ms: peakAt, end_ms: peakAt };
  if (proof.fact)
    labels.unshift({
      text: proof.fact,
      side,
      at: (from + to) / 2,
      value: proof.level ?? top / HEADROOM,
      isKey: true,
    });
  return { marks, labels, top, format, level: proof.level ?? undefined };
}
