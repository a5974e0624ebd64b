// A chart as a picture that explains itself in a ticket or a chat: with its title, its site and its legend.
import { colourOf, type Scene } from './drawing';
import type { Mark } from './plots';

const [MARGIN, LINE] = [16, 20];
const SYMBOLS: Record<Mark['style'], string> = {
  area: '■',
  band: '■',
  line: '━',
  dashed: '╌',
  dots: '•',
  crosses: '✕',
};

/** `heading` is the title, and then the lines under it. */
export function savedPicture(
  chart: HTMLCanvasElement,
  scene: Scene,
  heading: string[],
): Promise<Blob | null> {
  const { plot, colours } = scene;
  const legend = plot.marks.filter((mark) => mark.points.length > 0);
  const [width, height] = [chart.clientWidth, chart.clientHeight];
  const chartTop = MARGIN + heading.length * LINE + MARGIN / 2;
  const scale = chart.width / width;
  const picture = Object.assign(document.createElement('canvas'), {
    width: (width + 2 * MARGIN) * scale,
    height: (chartTop + height + legend.length * LINE + MARGIN) * scale,
  });
  const pen = picture.getContext('2d');
  if (!pen) return Promise.resolve(null);
  pen.fillStyle = colours.surface;
  pen.fillRect(0, 0, picture.width, picture.height);
  pen.scale(scale, scale);
  pen.drawImage(chart, MARGIN, chartTop, width, height);

  function write(text: string, x: number, y: number, colour: string, font = '13px'): void {
    if (!pen) return;
    Object.assign(pen, { fillStyle: colour, font: `${font} ${getComputedStyle(document.body).fontFamily}` });
    const room = width + MARGIN - x;
    const fitting = Math.floor((text.length * room) / pen.measureText(text).width);
    pen.fillText(fitting < text.length ? `${text.slice(0, fitting - 1)}…` : text, x, y, room);
  }
  heading.forEach((line, index) =>
    write(
      line,
      MARGIN,
      MARGIN + 14 + index * LINE,
      index ? colours.text : colours.ink,
      index ? '13px' : '700 16px',
    ),
  );
  legend.forEach((mark, index) => {
    const y = chartTop + height + (index + 1) * LINE;
    write(SYMBOLS[mark.style], MARGIN, y, colourOf(mark, scene));
    write(mark.label, MARGIN + LINE, y, colours.text);
  });
  return new Promise((resolve) => picture.toBlob(resolve));
}
