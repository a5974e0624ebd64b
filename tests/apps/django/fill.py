"""Makes the staff, and the session that `app.toml` names."""

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client

User.objects.bulk_create(User(username=f"clerk{n}", email=f"clerk{n}@portal.test") for n in range(60))
Client().force_login(User.objects.create_superuser("ann", password="hush"))
Session.objects.update(session_key="hushhushhush", expire_date="2999-01-01T00:00Z")
