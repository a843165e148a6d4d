"""A member of a group, in a browser."""

from .players import Friend


class Member(Friend):
    def make_group(self, title, name):
        """Returns its link."""
        self.open("#/online").press("new-group")
        self.page.fill("#group-title", title)
        self.page.fill("#online-name", name)
        self.press("create-group", "invite-first")
        link = self.page.input_value("#sheet #link")
        self.press("close")
        return link

    def join_group(self, link, name):
        self.open(link).page.fill("#online-name", name)
        self.press("join-group")
        self.page.wait_for_selector("#group")
        return self

    def write(self, text):
        self.find("message").fill(text)
        self.press("send-message")

    def press_first(self, prefix):
        """The first control whose key begins so."""
        self.press(self.page.locator(f'[data-key^="{prefix}"]').first.get_attribute("data-key"))
