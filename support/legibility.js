// Runs before the page's own scripts. `illegible(least)` lists text that is too small, cut or overlapped.
(() => {
  const SLACK = 1.5; // px
  // A line's box is much taller than its letters, which reach about this far from its middle.
  const HALF_HEIGHT = 0.36; // em

  // What is written on each canvas, in its own pixels. A sprite hands its text on as it is drawn.
  const written = new WeakMap();
  const textOn = (canvas) => written.get(canvas) ?? written.set(canvas, []).get(canvas);
  const context = CanvasRenderingContext2D.prototype;
  function after(name, note) {
    const original = context[name];
    context[name] = function (...given) {
      original.apply(this, given);
      note(this, ...given);
    };
  }
  function place(ctx, matrix, { text, size, corners }) {
    const scale = Math.max(Math.hypot(matrix.a, matrix.b), Math.hypot(matrix.c, matrix.d));
    textOn(ctx.canvas).push({ text, size: size * scale, corners: corners.map((at) => matrix.transformPoint(at)) });
  }
  after("fillText", (ctx, text, x, y) => {
    const ink = ctx.measureText(text);
    const corners = [
      { x: x - ink.actualBoundingBoxLeft, y: y - ink.actualBoundingBoxAscent },
      { x: x + ink.actualBoundingBoxRight, y: y + ink.actualBoundingBoxDescent },
    ];
    place(ctx, ctx.getTransform(), { text, size: Number(ctx.font.match(/([\d.]+)px/)[1]), corners });
  });
  after("drawImage", (ctx, source, ...given) => {
    const [left, top, wide, high] = given.length === 8 ? given.splice(0, 4) : [0, 0, source.width, source.height];
    const [x, y, width = wide, height = high] = given;
    const matrix = ctx.getTransform().translate(x, y).scale(width / wide, height / high).translate(-left, -top);
    const taken = ({ corners: [a, b] }) =>
      Math.abs((a.x + b.x) / 2 - left - wide / 2) <= wide / 2 && Math.abs((a.y + b.y) / 2 - top - high / 2) <= high / 2;
    for (const each of textOn(source).filter(taken)) place(ctx, matrix, each);
  });
  after("clearRect", (ctx, x, y) => x || y || written.delete(ctx.canvas));
  const width = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, "width");
  Object.defineProperty(HTMLCanvasElement.prototype, "width", {
    ...width,
    set(value) {
      written.delete(this);
      width.set.call(this, value);
    },
  });

  function* canvasFaults(canvas, least) {
    const density = canvas.width / canvas.clientWidth;
    const outside = ({ x, y }) => Math.max(-x, -y, x - canvas.width, y - canvas.height) > SLACK * density;
    for (const { text, size, corners } of textOn(canvas)) {
      if (size / density < least - 0.3) yield `canvas text of ${(size / density).toFixed(1)} px: ${text}`;
      if (corners.some(outside)) yield `canvas text cut: ${text}`;
    }
  }

  const style = (element) => getComputedStyle(element);
  const seen = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !element.closest(".unseen, [inert], option, textarea");
  function* ancestors(element) {
    for (; element && element !== document.body; element = element.parentElement) yield element;
  }

  // The boxes of a text's lines, less what is scrolled out of sight, and whether anything cuts them.
  function measure(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    const size = parseFloat(style(node.parentElement).fontSize);
    let lines = [...range.getClientRects()]
      .filter((box) => box.width > 1)
      .map(({ left, right, top, bottom }) => ({
        left,
        right,
        top: (top + bottom) / 2 - HALF_HEIGHT * size,
        bottom: (top + bottom) / 2 + HALF_HEIGHT * size,
      }));
    const beyond = (box, start, end) => lines.some((line) => box[start] - line[start] > SLACK || line[end] - box[end] > SLACK);
    let [cut, layer] = [false, null];
    const scrolls = { X: false, Y: false };
    for (const element of ancestors(node.parentElement)) {
      const [css, box] = [style(element), element.getBoundingClientRect()];
      if (css.clipPath === "inset(50%)") return { lines: [] };
      for (const [axis, start, end] of [["X", "left", "right"], ["Y", "top", "bottom"]]) {
        const overflow = css[`overflow${axis}`];
        // A sheet may scroll down, but not sideways.
        if (["auto", "scroll"].includes(overflow) && !(axis === "X" && element.id === "sheet")) {
          scrolls[axis] = true;
          lines = lines
            .map((line) => ({ ...line, [start]: Math.max(line[start], box[start]), [end]: Math.min(line[end], box[end]) }))
            .filter((line) => line[end] > line[start]);
        } else if (!scrolls[axis] && (overflow !== "visible" || (!layer && element.matches(".button, .plate, .card, .avatar")))) {
          cut ||= beyond(box, start, end);
        }
      }
      if (["fixed", "sticky"].includes(css.position) || element.matches("[data-floats], .bubble")) layer ??= element;
    }
    cut ||= beyond({ left: 0, right: document.documentElement.clientWidth }, "left", "right");
    return { text: node.data.trim().slice(0, 40), size, lines, cut, layer };
  }

  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

  function* faults(root, least) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (/[^\s\u2060-\u2069\u202a-\u202e]/.test(node.data) && seen(node.parentElement)) texts.push(measure(node));
    }
    for (const [index, each] of texts.entries()) {
      if (!each.lines.length) continue;
      if (each.size < least - 0.05) yield `text of ${each.size} px: ${each.text}`;
      if (each.cut) yield `cut: ${each.text}`;
      for (const other of texts.slice(index + 1)) {
        const overlaps = each.layer === other.layer && each.lines.some((a) => other.lines.some((b) => meet(a, b)));
        if (overlaps) yield `overlap: ${each.text} | ${other.text}`;
      }
    }
    for (const field of [...root.querySelectorAll("select, input:not([type=checkbox], [type=range])")].filter(seen)) {
      if (parseFloat(style(field).fontSize) < least - 0.05) yield `small field: ${field.dataset.key}`;
      if (field.matches("select") && !fitsChoice(field)) yield `cut: ${field.selectedOptions[0].text}`;
    }
    // A table's canvas may be shown through a copy of it.
    const shown = (canvas) => seen(canvas.id === "table" ? canvas.parentElement : canvas);
    for (const canvas of [...root.querySelectorAll("canvas:not(#picture)")].filter(shown)) yield* canvasFaults(canvas, least);
  }

  function fitsChoice(select) {
    const [css, ruler] = [style(select), document.createElement("canvas").getContext("2d")];
    ruler.font = `${css.fontWeight} ${css.fontSize} ${css.fontFamily}`;
    const room = select.clientWidth - parseFloat(css.paddingLeft) - parseFloat(css.paddingRight);
    return ruler.measureText(select.selectedOptions[0]?.text ?? "").width <= room + SLACK;
  }

  self.illegible = async (least) => {
    await document.fonts.ready;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const roots = document.querySelectorAll(`${document.querySelector("#sheet[open]") ? "#sheet" : "#screen"}, #toast, #unsaved`);
    return [...new Set([...roots].flatMap((root) => [...faults(root, least)]))];
  };
})();
