"""django-allauth's settings. docs/developers/sign-in.md says how accounts behave."""

from config import environment as env

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "add_email": "accounts.forms.ChangeEmailForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "user_token": "accounts.forms.ResetLinkForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.models.USERNAME_VALIDATORS"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Tercet] "
# Limits per address leave room for a class of 40 that shares one.
ACCOUNT_RATE_LIMITS = env.switch("TERCET_RATE_LIMITS", default=True) and {
    "signup": "200/10m/ip",
    "guest": "200/10m/ip",
    "wrong_code_in_browser": "20/5m/key",
    "wrong_code_at_address": "1000/5m/ip",
    "login": "200/m/ip",
    # allauth stops at the first rate that refuses. So the narrow one comes first, and tries at a
    # locked name or email cost the others at that network address nothing.
    "login_failed": "5/5m/key,100/5m/ip",
    "reset_password": "5/m/key,20/m/ip",
    # Wrong words for a pupil's card. Every browser in a class can reach its limit within the other.
    "card_browser": "10/5m/key",
    "card_address": "500/5m/ip",
    # allauth's own limit holds mail back in silence, so accounts.mail applies the next instead.
    "confirm_email": None,
    "mail": "3/3m/key",
}
