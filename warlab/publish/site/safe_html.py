"""Sanitising a notebook's HTML so that no script can run. JupyterLab allows much the same."""

from justhtml import JustHTML, SanitizationPolicy, UrlPolicy, UrlRule

TAGS = """a abbr address article aside audio b bdi bdo big blockquote br caption center cite code
    col colgroup dd del details dfn div dl dt em figcaption figure font h1 h2 h3 h4 h5 h6 hr i img
    input ins kbd label li mark meter ol p pre progress q s samp section small source span strike
    strong sub summary sup table tbody td tfoot th thead time tr tt u ul var video wbr"""
ATTRIBUTES = """align alt aria-hidden aria-label bgcolor border checked class color colspan controls
    dir disabled face height hidden href id lang loop max min muted name open poster reversed role
    rowspan scope size src start style tabindex title type valign value width"""
STYLES = """align-items background background-color border border-bottom border-collapse
    border-color border-left border-radius border-right border-style border-top border-width
    box-shadow box-sizing caption-side clear color column-gap direction display flex flex-direction
    flex-wrap float font font-family font-size font-style font-variant font-variant-numeric
    font-weight gap height justify-content letter-spacing line-height list-style list-style-type
    margin margin-bottom margin-left margin-right margin-top max-height max-width min-height
    min-width opacity overflow overflow-wrap overflow-x overflow-y padding padding-bottom
    padding-left padding-right padding-top row-gap text-align text-decoration text-indent
    text-transform user-select vertical-align white-space width word-break zoom"""
LINK = UrlRule(allowed_schemes=["http", "https", "mailto", "tel"])
MEDIA = UrlRule(allowed_schemes=["http", "https", "data"])  # an SVG in an <img> runs no script
ADDRESSES = {(tag, "src"): MEDIA for tag in ("img", "audio", "video", "source")}
ADDRESSES |= {("video", "poster"): MEDIA, ("a", "href"): LINK}
POLICY = SanitizationPolicy(
    allowed_tags=TAGS.split(),
    allowed_attributes={"*": ATTRIBUTES.split()},
    allowed_css_properties=STYLES.split(),
    url_policy=UrlPolicy(allow_rules=ADDRESSES),
    strip_invisible_unicode=False,  # Persian text and emoji need zero-width characters
)


def safe_html(html: str) -> str:
    """Return this HTML with only the tags, attributes, styles and kinds of address listed above."""
    return JustHTML(html, fragment=True, policy=POLICY).to_html(pretty=False)
