import pytest

from facedown_server.runtime.settings import Settings


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("0.0.0.0", "http://127.0.0.1:81"),
        ("::", "http://[::1]:81"),
        ("::1", "http://[::1]:81"),
        ("club", "http://club:81"),
    ],
)
def test_without_a_public_address_links_lead_to_where_the_edge_listens(host, url):
    assert Settings(host=host, port=81).site_url == url
