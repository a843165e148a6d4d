"""What browsers call themselves."""

_ENGINE = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
_IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) {_ENGINE}"
_MAC = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {_ENGINE}"
_CHROME = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0"

WEBKIT = {
    "iphone": f"{_IPHONE} Version/18.3 Mobile/15E148 Safari/604.1",
    "iphone chrome": f"{_IPHONE} CriOS/140.0.0.0 Mobile/15E148 Safari/604.1",
    "iphone instagram": f"{_IPHONE} Mobile/22D72 Instagram 370.0.0",
    "iphone posing as chrome": f"{_IPHONE} Chrome/140.0.0.0 Mobile/15E148 Safari/604.1",
    "ipad": f"{_MAC} Version/18.3 Safari/605.1.15",
    "ipad chrome": f"{_MAC} CriOS/140 Version/11.1.1 Safari/605.1.15",
    "ipad web view": _MAC,
    "gnome web": f"Mozilla/5.0 (X11; Linux x86_64) {_ENGINE} Version/18.0 Safari/605.1.15",
}
OTHERS = {
    "android": f"Mozilla/5.0 (Linux; Android 10; K) {_CHROME} Mobile Safari/537.36",
    "mac chrome": f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {_CHROME} Safari/537.36",
    "firefox": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
}
