from django.urls import path

from . import views

urlpatterns = [
    path("", views.course_page, name="course"),
    path("<slug:key>/<int:number>/", views.board_page, name="course_board"),
    path("<slug:key>/done/", views.lesson_end, name="course_end"),
]
