from django.dispatch import Signal

# Sent with `guest` and `member` under both their locks, just before the guest's games change hands.
guest_joining = Signal()
