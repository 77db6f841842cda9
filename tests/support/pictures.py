from xml.etree import ElementTree

NAMES = ["<b>x</b>", "a\"b'c", "$x^2$ &amp; $\\y$", "back\\N\\", "=1+2", "年齢 उम्र"]
PICTURES = "graph heatmap map evidence dendrogram effective-n convergence missingness overlap"


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]
