"""All that the page shows: screens, controls and the router, over the browser's interfaces."""
