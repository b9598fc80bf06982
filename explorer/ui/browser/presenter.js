class Presenter {}
