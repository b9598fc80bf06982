"""The descent page's run, as a plain loop."""

from scipy.special import softmax

from explorer.export.judging import split_script
from explorer.export.pipeline import encoder, pipeline
from explorer.export.script import Script, block
from explorer.learning.descent.losses import LOGISTIC, SOFTMAX, SQUARED
from explorer.panels.descent.running import problem_of, rate_of, start_of
from explorer.panels.view import View
from explorer.settings.descent import ITERATIONS
from explorer.settings.general import SCALING
from explorer.text import N_, _

# For each loss: what it is, the lines that work out the gradient, and a row's error.
_LOSSES = {
    SQUARED: (
        N_("Gradient descent on the mean squared error."),
        "gradient = 2 * Z_train.T @ (Z_train @ theta - y_train) / len(y_train)",
        "np.mean((Z_{part} @ theta - y_{part}) ** 2)",
    ),
    LOGISTIC: (
        N_("Gradient descent on the log loss: logistic regression."),
        "chance = np.exp(-np.logaddexp(0, -Z_train @ theta))  # 1 / (1 + exp(-score))\n"
        "    gradient = Z_train.T @ (chance - y_train) / len(y_train)",
        "np.mean((Z_{part} @ theta > 0) != y_{part})",
    ),
    SOFTMAX: (
        N_("Gradient descent on the log loss: softmax regression."),
        "chances = softmax(Z_train @ theta, axis=1)\n"
        "    gradient = Z_train.T @ (chances - np.eye(len(classes))[y_train]) / len(y_train)",
        "np.mean((Z_{part} @ theta).argmax(axis=1) != y_{part})",
    ),
}


def descent_script(view: View) -> Script:
    script, problem = split_script(view), problem_of(view)
    encoder(script, view.train, [], drop_baseline=True)
    script.add(
        _("Prepare the rows, learning from the training rows alone. A column of ones carries the bias."),
        f"prepare = {pipeline(script, view[SCALING])}",
        "Z_train = np.column_stack([prepare.fit_transform(X_train), np.ones(len(X_train))])",
        "Z_test = np.column_stack([prepare.transform(X_test), np.ones(len(X_test))])",
    )
    about, gradient, error = _LOSSES[problem.loss]
    start, shape = start_of(view, problem), "Z_train.shape[1]"
    if problem.loss is SOFTMAX:
        script.use(softmax)
        shape = f"({shape}, len(classes))"
    loop = """
        learning_rate, iterations = {rate}, {iterations}
        theta = {start}  # {meaning}
        for step in range(iterations):
            {gradient}
            theta = theta - learning_rate * gradient
        print(theta)
    """
    first = f"np.reshape({script.literal(start)}, {shape})" if start else f"np.zeros({shape})"
    settings = {
        "rate": script.literal(rate_of(view, problem)),
        "iterations": script.literal(view[ITERATIONS]),
    }
    script.add(
        _(about),
        block(loop, **settings, start=first, gradient=gradient, meaning=_("the weights, then the bias")),
    )
    script.add(
        _("The share of rows predicted wrongly.") if problem.classes else _("The mean squared errors."),
        *(f"{part}_error = {error.format(part=part)}" for part in ("train", "test")),
        f"print({_('Training error')!r}, train_error)",
        f"print({_('Test error')!r}, test_error)",
    )
    return script
