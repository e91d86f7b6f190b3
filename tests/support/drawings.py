"""Seeded random drawings, read by map2poly and painted by the format's own renderer.

Usage: drawings.py svg|tiled FIRST_SEED COUNT, in a scratch folder. A drawing fails if the two
differ in a patch of 3 by 3 pixels, which no difference in rounding or antialiasing does.
"""

import csv
import itertools
import random
import struct
import subprocess
import sys
import zlib

SIZE = 240


def blocked_pixels(*arguments, unit=(1, 1)):
    """The pixels whose middles map2poly leaves out of the sight layer."""
    command = ["map2poly", "--quiet", "--keep", "all", "--table", "vertices", *arguments]
    rows = csv.DictReader(subprocess.check_output(command, text=True).splitlines())
    crossings = [[] for _ in range(SIZE)]
    for (layer, _, _), ring in itertools.groupby(
        rows, lambda row: (row["layer"], row["region"], row["ring"])
    ):
        points = [(float(row["x"]) * unit[0], float(row["y"]) * unit[1]) for row in ring]
        for (x1, y1), (x2, y2) in zip(points, points[1:] + points[:1]):
            for y in range(max(int(min(y1, y2)), 0), min(int(max(y1, y2)) + 1, SIZE)):
                if layer == "sight" and (y1 <= y + 0.5) != (y2 <= y + 0.5):
                    crossings[y].append(x1 + (x2 - x1) * (y + 0.5 - y1) / (y2 - y1))
    blocked = set()
    for y, xs in enumerate(crossings):
        ends = [0, *sorted(min(round(x), SIZE) for x in xs), SIZE]
        blocked |= {(x, y) for a, b in zip(ends[::2], ends[1::2]) for x in range(a, b)}
    return blocked


def tag(kind, attributes, inside=""):
    listed = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{kind}{listed}>{inside}</{kind}>\n"


class Svg:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.rules = []
        self.definitions = []

    def numbers(self, count, low=20, high=150):
        return " ".join(str(self.random.randint(low, high)) for _ in range(count))

    def transform(self, css):
        pick = self.random.randint
        px, deg = ("px", "deg") if css else ("", "")
        steps = [
            f"translate({pick(-20, 60)}{px},{pick(-20, 60)}{px})",
            f"rotate({pick(-25, 25)}{deg})",
            f"scale({pick(6, 18) / 10},{pick(6, 18) / 10})",
            f"skewX({pick(-30, 30)}{deg})",
            "matrix(-1,0,0,1,200,0)",
        ]
        return " ".join(self.random.sample(steps, pick(1, 2)))

    def styled(self, kind, attributes, choices, inside=""):
        """Sets some properties, each as an attribute, in the style, or by a rule of any weight."""
        attributes = {**attributes, "id": f"e{self.random.getrandbits(40)}"}
        attributes["class"] = "c" + attributes["id"]
        style = []
        for name, values in self.random.choices(list(choices.items()), k=self.random.randint(0, 4)):
            value = self.random.choice(values)
            declaration = f"{name}: {value}" + self.random.choice(["", "", " !important"])
            selector = self.random.choice(["#", ".c", f"g {kind}.c", None, None, "style"])
            if selector == "style":
                style.append(declaration.replace(" !important", ""))
            elif selector:
                self.rules.append(f"{selector}{attributes['id']} {{ {declaration} }}")
            else:
                attributes[name] = value
        if self.random.random() < 0.2:
            style.append(f"transform: {self.transform(True)}")
        elif self.random.random() < 0.4:
            attributes["transform"] = self.transform(False)
        return tag(kind, {**attributes, "style": ";".join(style)}, inside)

    def shape(self):
        """Only shapes without sharp corners are stroked, since every join is read as a mitre."""
        pick = self.random.randint
        x, y, width, height = pick(20, 130), pick(20, 130), pick(30, 70), pick(30, 70)
        paint = {
            "fill": ["none", "black", "inherit", "rgba(0,0,0,0)", "#0000", "currentColor"],
            "fill-opacity": ["0", "1"],
            "fill-rule": ["evenodd", "nonzero"],
            "visibility": ["hidden", "visible"],
        }
        stroke = {
            "stroke": ["none", "#000", "#000"],
            "stroke-width": ["6", "9px", "3%"],
            "stroke-linecap": ["butt", "round", "square"],
            "stroke-opacity": ["0", "1"],
        }
        smooth = [
            ("rect", {"x": x, "y": y, "width": width, "height": height, "rx": pick(0, 1) * 12}),
            ("ellipse", {"cx": x, "cy": y, "rx": width / 2, "ry": height / 2}),
            ("circle", {"cx": f"{pick(20, 70)}%", "cy": y, "r": width / 2}),
            ("line", {"x1": x, "y1": y, "x2": x + width, "y2": y - height}),
            ("polyline", {"points": f"{x},{y} {x + width},{y} {x + width},{y + height}"}),
        ]
        arc = f"a{width} {height} {pick(0, 90)} {self.numbers(2, 0, 1)} {self.numbers(2, 10, 50)}"
        curves = f"q{self.numbers(4, -40, 40)}t{self.numbers(2, -30, 30)}h20v-30z"
        sharp = [
            ("polygon", {"points": self.numbers(10)}),
            ("path", {"d": f"M{x} {y}{arc}z m5 5 {self.numbers(4, -40, 40)}z"}),
            ("path", {"d": f"M{x} {y}{curves}"}),
        ]
        if self.random.random() < 0.4:
            kind, attributes = self.random.choice(sharp)
            return self.styled(kind, {**attributes, "stroke": "none"}, paint)
        kind, attributes = self.random.choice(smooth)
        return self.styled(kind, attributes, {**paint, **stroke})

    def element(self, depth):
        kind = self.random.choice(["g", "g", "switch", "use", "svg"] + ["shape"] * 3 * depth)
        if kind == "shape" or depth > 3:
            return self.shape()
        inside = "".join(self.element(depth + 1) for _ in range(self.random.randint(1, 3)))
        if kind == "svg":
            fit = self.random.choice(["none", "xMinYMax", "xMidYMid slice", "xMaxYMin meet"])
            box = {"x": 20, "y": 10, "width": 200, "height": 150, "viewBox": "10 0 180 200"}
            return tag(kind, {**box, "preserveAspectRatio": fit, "overflow": "visible"}, inside)
        if kind == "use":
            name = f"d{len(self.definitions)}"
            self.definitions.append(tag("g", {"id": name}, inside))
            return tag(kind, {"href": f"#{name}", "x": self.random.randint(0, 40), "y": 15})
        choices = {
            "fill": ["none", "black"],
            "stroke": ["none", "black"],
            "opacity": ["0", "1", "1"],
            "display": ["none", "inline", "inline"],
        }
        return self.styled(kind, {}, choices, inside)

    def compare(self, name):
        body = tag("rect", {"width": 8, "height": 8, "stroke": "none"})
        body += "".join(self.element(1) for _ in range(4))
        body = tag("g", {"id": "walls", "stroke": "black", "stroke-width": 7}, body)
        head = tag("style", {}, "\n".join(self.rules)) + tag("defs", {}, "".join(self.definitions))
        root = {"xmlns": "http://www.w3.org/2000/svg", "width": SIZE, "height": SIZE}
        with open(f"{name}.svg", "w") as file:
            file.write(tag("svg", root, head + body))
        subprocess.run(
            ["rsvg-convert", "-b", "white", "-o", f"{name}.png", f"{name}.svg"], check=True
        )
        return blocked_pixels(f"{name}.svg", "--walls", "walls")


def write_png(path, width, height, is_black):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows = b"".join(
        b"\0" + b"".join(bytes([0, 255 * is_black(x, y)]) for x in range(width))
        for y in range(height)
    )
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 4, 0, 0, 0))
    with open(path, "wb") as file:
        file.write(
            b"\x89PNG\r\n\x1a\n"
            + header
            + chunk(b"IDAT", zlib.compress(rows))
            + chunk(b"IEND", b"")
        )


class Tiled:
    """Each tile's image is black just where its collision shapes are."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.cell = self.random.choice([(24, 24), (30, 20), (16, 40)])
        self.columns, self.rows = SIZE // self.cell[0], SIZE // self.cell[1]

    def tileset(self, name, gid):
        pick = self.random.randint
        width, height = self.random.choice([self.cell, (32, 32), (20, 44)])
        boxes = [(0, 0, width, 7), (0, 0, pick(5, 9), pick(10, height))]
        write_png(
            f"{name}-{gid}.png",
            width,
            height,
            lambda x, y: any(x < w and y < h for _, _, w, h in boxes),
        )
        shapes = "".join(
            tag("object", dict(zip(["x", "y", "width", "height"], box))) for box in boxes
        )
        inside = tag("tileoffset", {"x": pick(0, 1) * pick(-9, 9), "y": pick(0, 1) * pick(-9, 9)})
        inside += tag("image", {"source": f"{name}-{gid}.png", "width": width, "height": height})
        inside += tag("tile", {"id": 0}, tag("objectgroup", {}, shapes))
        anchor = self.random.choice(["unspecified", "topleft", "center", "right", "bottom"])
        size = {"tilewidth": width, "tileheight": height, "tilecount": 1, "columns": 1}
        return tag(
            "tileset", {"firstgid": gid, "name": gid, **size, "objectalignment": anchor}, inside
        )

    def tile_object(self):
        pick = self.random.randint
        place = {
            "x": pick(40, 200),
            "y": pick(40, 200),
            "width": pick(20, 70),
            "height": pick(20, 70),
        }
        turn = self.random.choice([0, 90, pick(-180, 180)])
        return tag("object", {"gid": pick(1, 3) | pick(0, 3) << 30, **place, "rotation": turn})

    def layer(self, depth):
        pick = self.random.randint
        kind = self.random.choice(["layer", "objectgroup"] + ["group"] * (depth < 2))
        attributes = {"name": "walls", "offsetx": pick(0, 1) * 7, "offsety": pick(0, 1) * 11}
        if kind == "group":
            return tag(kind, attributes, self.layer(depth + 1) + self.layer(depth + 1))
        if kind == "objectgroup":
            return tag(kind, attributes, "".join(self.tile_object() for _ in range(3)))
        gids = [
            pick(1, 3) | pick(0, 7) << 29 if self.random.random() < 0.08 else 0
            for _ in range(self.columns * self.rows)
        ]
        data = tag("data", {"encoding": "csv"}, ",".join(map(str, gids)))
        return tag(kind, {**attributes, "width": self.columns, "height": self.rows}, data)

    def compare(self, name):
        inside = "".join(self.tileset(name, gid) for gid in (1, 2, 3))
        inside += self.layer(0) + self.layer(0)
        root = {"orientation": "orthogonal", "width": self.columns, "height": self.rows}
        with open(f"{name}.tmx", "w") as file:
            file.write(
                tag("map", {**root, "tilewidth": self.cell[0], "tileheight": self.cell[1]}, inside)
            )
        command = ["tmxrasterizer", "-platform", "offscreen", f"{name}.tmx", f"{name}.png"]
        subprocess.run(command, check=True, capture_output=True)
        return blocked_pixels(f"{name}.tmx", "--tile-shapes", "--walls", "*", unit=self.cell)


def main():
    kind, first, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    failures = painted = 0
    for seed in range(first, first + count):
        name = f"{kind}-{seed}"
        ours = {"svg": Svg, "tiled": Tiled}[kind](seed).compare(name)
        theirs = blocked_pixels(f"{name}.png", "--walls", "dark")
        painted += len(theirs)
        for wrong, fault in ((ours - theirs, "blocks"), (theirs - ours, "frees")):
            near = list(itertools.product((-1, 0, 1), repeat=2))
            patches = [(x, y) for x, y in wrong if all((x + i, y + j) in wrong for i, j in near)]
            if patches:
                print(
                    f"{name}: map2poly wrongly {fault} {len(patches)} pixels, as at {min(patches)}"
                )
                failures += 1
    print(
        f"{count} drawings, {100 * painted / count / SIZE**2:.0f}% painted, {failures} mismatches"
    )
    sys.exit(failures > 0 or painted == 0)


if __name__ == "__main__":
    main()
