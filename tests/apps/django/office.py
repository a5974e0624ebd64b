"""A whole Django project: its settings, its addresses and its commands."""

import os

SECRET_KEY = "only for the lab"
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = ["https://www.portal.test"]
ROOT_URLCONF = "urls"
STATIC_URL = "/static/"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "office.sqlite"}}
INSTALLED_APPS = [
    f"django.contrib.{name}" for name in ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]

if __name__ == "__main__":
    from django.core.management import execute_from_command_line
    from django.core.servers.basehttp import WSGIServer

    # A page's files are asked for all at once, and those beyond the usual ten would wait a second for a repeated SYN.
    WSGIServer.request_queue_size = 128
    os.environ["DJANGO_SETTINGS_MODULE"] = "office"
    execute_from_command_line()
