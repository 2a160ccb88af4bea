// Saves a whole figure, as it stands, as one PNG: on white, and laid out for a wide screen.
{
  const SCALE = 2;
  const MARGIN = 12;

  const asImage = async (element) => {
    const image = new Image();
    const drawing = () => encodeURIComponent(new XMLSerializer().serializeToString(element));
    image.src = element.src ?? `data:image/svg+xml,${drawing()}`;
    await image.decode();
    return image;
  };

  // Returns each picture and each line of text, with its place in the wide layout.
  const measure = (figure) => {
    figure.classList.add("saving");
    const all = figure.querySelectorAll(".otica-panels :is(img, svg:not(svg svg), b, output)");
    const parts = [...all].map((element) => ({ element, box: element.getBoundingClientRect() }));
    figure.classList.remove("saving");
    return parts.filter(({ box }) => box.height > 0);
  };

  const settings = (figure) =>
    [...figure.querySelectorAll(".otica-slider input")]
      .map((input) => `${input.ariaLabel}: ${input.ariaValueText}`)
      .join("     ");

  const write = (context, text, centre, top, width) => {
    const lines = [""];
    for (const word of text.split(" ")) {
      if (context.measureText(lines.at(-1) + word).width > width) lines.push("");
      lines[lines.length - 1] += `${word} `;
    }
    for (const [k, line] of lines.entries())
      context.fillText(line.trim(), centre, top + 15 + 19 * k);
  };

  window.saveFigure = async (figure) => {
    const parts = measure(figure);
    const heading = settings(figure);
    const edges = (side) => parts.map(({ box }) => box[side]);
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("2d");
    context.font = "14px sans-serif";
    const [left, right] = [Math.min(...edges("left")), Math.max(...edges("right"))];
    const width = Math.max(right - left, context.measureText(heading).width) + 2 * MARGIN;
    const top = Math.min(...edges("top")) - MARGIN - (heading ? 26 : 0);
    canvas.width = SCALE * width;
    canvas.height = SCALE * (Math.max(...edges("bottom")) + MARGIN - top);
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    Object.assign(context, { fillStyle: "black", font: "14px sans-serif", textAlign: "center" });
    context.imageSmoothingQuality = "high";
    context.scale(SCALE, SCALE);
    context.translate((width - left - right) / 2, -top);
    write(context, heading, (left + right) / 2, top + MARGIN, width);
    for (const { element, box } of parts) {
      if (element.matches("img, svg")) {
        context.drawImage(await asImage(element), box.x, box.y, box.width, box.height);
      } else {
        write(context, element.textContent, box.x + box.width / 2, box.y, box.width + MARGIN);
      }
    }
    const page = location.pathname.split("/").pop().replace(".html", "");
    const link = { href: canvas.toDataURL(), download: `${page}-${figure.id}.png` };
    Object.assign(document.createElement("a"), link).click();
  };
}
