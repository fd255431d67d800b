from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import DRILLS, Feature
from games.training.models import WORKOUT

_FEATURES = {feature.name.lower(): feature for feature in Feature}


class NamedField(forms.CharField):
    """One of a few names, in any case, which stands for its value."""

    def __init__(self, values: Any, unknown: Any, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.values, self.unknown = values, unknown

    def clean(self, value: Any) -> Any:
        if not (name := super().clean(value).lower()):
            return None
        if name not in self.values:
            params = {"name": name[:20], "names": ", ".join(self.values)}
            raise forms.ValidationError(self.unknown, params=params)
        return self.values[name]


class DrillForm(forms.Form):
    drill = NamedField(
        DRILLS,
        _("There is no drill %(name)r. The drills are %(names)s."),
        initial=WORKOUT,
    )
    feature = NamedField(_FEATURES, _("There is no feature %(name)r. The features are %(names)s."))
    # An ended game whose boards are to be retried.
    game = forms.UUIDField(required=False)


class TrainPageForm(forms.Form):
    feature = DrillForm.base_fields["feature"]
