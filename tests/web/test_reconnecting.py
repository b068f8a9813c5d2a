"""The page's connection, on a made-up clock, to a server that never answers."""

SILENT_SERVER = """async () => {
    const script = document.querySelector("script[type=module]").src;
    const { Connection } = await import(script.replace(/js\\/.*/, "js/table/connection.js"));
    window.waits = [];
    window.WebSocket = class {
        static OPEN = 1;
        opened = Date.now();
        close() { waits.push(Math.round((Date.now() - this.opened) / 1000)); }
    };
    new Connection(() => {}, () => {}, "/nowhere");
}"""


def test_a_server_that_is_slow_to_admit_the_page_is_waited_for_longer(server, visit):
    page = visit(server.url)
    page.clock.install()
    page.evaluate(SILENT_SERVER)
    page.clock.run_for(70_000)
    assert page.evaluate("waits")[:5] == [5, 5, 10, 20, 20]
