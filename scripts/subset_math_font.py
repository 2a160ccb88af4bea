"""Cut the book's font for formulas down from Debian's fonts-lmodern. It needs `brotli`."""

from pathlib import Path

from fontTools import subset

SOURCE = "/usr/share/texmf/fonts/opentype/public/lm-math/latinmodern-math.otf"
TARGET = Path(__file__).parents[1] / "book/theme/static/math.woff2"
CHARACTERS = {
    "Latin, Greek and accents": "20-7E,A0-B7,D7,F7,2C6-2DC,300-30C,391-3D6,3F5",
    "punctuation and letter-like symbols": "2010-2044,2061-2064,210E,2113,211D",
    "arrows, operators and braces": "2190-2194,21A6,21D2,2200-22A5,22C5,22EF,23DE-23DF,27E8-27E9",
    "bold and italic letters": "1D400-1D467,1D6E2-1D71B",
}

if __name__ == "__main__":
    unicodes = f"--unicodes={','.join(CHARACTERS.values())}"
    options = ["--layout-features=ssty,dtls", "--no-hinting", "--flavor=woff2", "--name-IDs=*"]
    subset.main([SOURCE, unicodes, *options, f"--output-file={TARGET}"])
