"""Right-to-left names leave the arrows and numbers beside them where they are."""

LEFT_EDGES = """(element, words) => words.map(word => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (!texts.nextNode().data.includes(word));
    const range = new Range(), start = texts.currentNode.data.indexOf(word);
    range.setStart(texts.currentNode, start);
    range.setEnd(texts.currentNode, start + word.length);
    return range.getBoundingClientRect().left;
})"""


def rename(referee, old, new):
    referee.go("Party")
    referee.page.get_by_role("link", name=f"Edit {old}").click()
    referee.field("Name").fill(new)
    referee.button("Save").click()
    referee.go("Table")


def assert_in_order(element, *words):
    edges = element.evaluate(LEFT_EDGES, words)
    assert edges == sorted(edges)


def test_arrows_and_numbers_keep_their_sides(referee):
    rename(referee, "Pip", "דוד")
    rename(referee, "דוד", "سلمى")
    assert_in_order(referee.newest.locator("p.hint").first, "דוד", "→", "سلمى")
    rename(referee, "Oda", "Oda\u202e")
    referee.is_live()
    referee.command("oda hp -3")
    assert_in_order(referee.newest, "Oda", "loses", "11/14")
