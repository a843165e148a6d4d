"""Maps the checkout's folders to packages, and makes a wheel carry all that a build needs."""

from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

PACKAGES = {"joodi": "web/py", "joodi_tools": "tools", "joodi_cafe": "cafe"}
CARRIED = ("web/index.html", "web/assets", "package.json", "package-lock.json", "LICENSE", "NOTICE")


class BuildWithSite(build_py):
    def run(self) -> None:
        super().run()
        if self.editable_mode:
            return
        built = Path(self.build_lib)
        copies = [(folder, built / package) for package, folder in PACKAGES.items()]
        copies += [(name, built / "joodi_tools" / "carried" / name) for name in CARRIED]
        for name, target in copies:
            for path in (Path(name), *Path(name).rglob("*")):
                if path.is_file() and "__pycache__" not in path.parts:
                    copy = target / path.relative_to(name)
                    self.mkpath(str(copy.parent))
                    self.copy_file(str(path), str(copy))


setup(
    package_dir=PACKAGES,
    packages=[
        name
        for package, folder in PACKAGES.items()
        for name in (package, *(f"{package}.{inner}" for inner in find_packages(folder)))
    ],
    include_package_data=False,
    cmdclass={"build_py": BuildWithSite},
)
