// Paints the layers that recorder.py wrote down. Coordinates are the figure's pixels, y upwards.

const [MOVE, LINE, QUADRATIC, CUBIC, CLOSE] = [1, 2, 3, 4, 79]; // matplotlib's path codes
const FONTS = '"DejaVu Sans", Verdana, sans-serif';

function outline(codes, v, start, stop) {
  const path = new Path2D();
  let penUp = true;
  for (let i = start; i < stop; i++) {
    const code = codes[i];
    if (code === CLOSE) path.closePath();
    else if (Number.isNaN(v[2 * i] + v[2 * i + 1])) penUp = true;
    else if (code === MOVE || penUp) {
      path.moveTo(v[2 * i], v[2 * i + 1]);
      penUp = false;
    } else if (code === LINE) path.lineTo(v[2 * i], v[2 * i + 1]);
    else if (code === QUADRATIC) path.quadraticCurveTo(...v.subarray(2 * i, 2 * ++i + 2));
    else if (code === CUBIC) path.bezierCurveTo(...v.subarray(2 * i, 2 * (i += 2) + 2));
  }
  return path;
}

function colours(rgba) {
  return Array.from({ length: rgba.length / 4 }, (_, i) => {
    const [r, g, b, a] = rgba.subarray(4 * i, 4 * i + 4);
    return a > 0 && `rgba(${255 * r},${255 * g},${255 * b},${a})`;
  });
}

function shapesPainter(operation, read) {
  const [codes, vertices, offsets, widths] = ["codes", "vertices", "offsets", "widths"].map(read);
  const [fills, edges] = ["fills", "edges"].map(read).map(colours);
  let end = 0;
  const paths = Array.from(read("lengths"), (n) => outline(codes, vertices, end, (end += n)));
  const cycle = (list, i) => list[i % list.length];
  return (pen) => {
    const { a, d, f } = pen.getTransform();
    pen.setLineDash(operation.dashes);
    pen.lineCap = operation.cap;
    pen.lineJoin = "round";
    if (fills[0]) pen.fillStyle = fills[0];
    for (let i = 0; i < Math.max(paths.length, offsets.length / 2); i++) {
      const [x, y] = [cycle(offsets, 2 * i), cycle(offsets, 2 * i + 1)];
      if (Number.isNaN(x + y)) continue;
      pen.setTransform(a, 0, 0, d, a * x, d * y + f);
      if (cycle(fills, i)) {
        if (fills.length > 1) pen.fillStyle = cycle(fills, i);
        pen.fill(cycle(paths, i));
      }
      if (cycle(edges, i) && cycle(widths, i)) {
        pen.strokeStyle = cycle(edges, i);
        pen.lineWidth = cycle(widths, i);
        pen.stroke(cycle(paths, i));
      }
    }
  };
}

function textPainter(operation, read) {
  const [x, y, angle, width] = read("place");
  return (pen) => {
    pen.translate(x, y);
    pen.rotate((angle * Math.PI) / 180);
    pen.scale(1, -1);
    pen.font = `${operation.font} ${FONTS}`;
    pen.fillStyle = operation.colour;
    pen.fillText(operation.text, 0, 0, width);
  };
}

/** A function that paints one layer. */
function layerPainter(operations, numbers) {
  const steps = operations.map((operation) => {
    const read = (name) => numbers.subarray(...operation[name]);
    return [operation.clip, ("text" in operation ? textPainter : shapesPainter)(operation, read)];
  });
  return (pen) => {
    for (const [clip, paint] of steps) {
      pen.save();
      if (clip) {
        pen.beginPath();
        pen.rect(...clip.map(Math.round));
        pen.clip();
      }
      paint(pen);
      pen.restore();
    }
  };
}

function paintLayers(canvas, [width, height], layers, backdrop) {
  const pen = canvas.getContext("2d");
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  if (backdrop) pen.drawImage(backdrop, 0, 0, canvas.width, canvas.height);
  pen.setTransform(canvas.width / width, 0, 0, -canvas.height / height, 0, canvas.height);
  for (const paint of layers) paint(pen);
}
