from joodi_tools.site.output import Output


def test_an_address_changes_exactly_when_the_content_does(tmp_path):
    def addresses(data):
        output = Output(tmp_path, tmp_path)
        output.add("core.bin", data)
        output.add_folder("runtime", {"same.js": b"same", "other.js": data})
        assert (tmp_path / output.files["core.bin"]).read_bytes() == data
        return set(output.files.values())

    assert addresses(b"old") == addresses(b"old")
    assert not addresses(b"old") & addresses(b"new")
