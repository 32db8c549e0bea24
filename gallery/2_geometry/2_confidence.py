"""
How sure is the model?
======================

One flower lies a hair's breadth from the boundary, and another lies far beyond it. A
perceptron says "setosa" for both, in the same tone of voice. Would you not like to know
which answer to trust?

On this page you will turn a score into a probability, find out what the length of the
weight vector is for, and measure whether a model's confidence is deserved.
"""

# %%
# The same flowers
# ----------------
# We use the centred sepals of :doc:`the last page
# </course/2_geometry/1_weights_and_lines>`, with setosa as the :term:`positive class`.
# Here too are its two weight vectors that share a boundary.

# sphinx_gallery_thumbnail_number = 2
import numpy as np
from sklearn.datasets import load_iris

iris = load_iris()
sepals = iris.data[:100, 0:2]
X = sepals - sepals.mean(axis=0)
y = iris.target[:100]
is_setosa = y == 0

w_short = np.array([-0.5, 1])
w_long = np.array([-1.5, 3])

# %%
# From a score to a probability
# -----------------------------
# A *probability* is a number from 0 (impossible) to 1 (certain). If a model says
# "setosa, with probability 0.8" about many flowers, it is claiming that about eight in
# ten of them will be setosa.
#
# A :term:`score` cannot serve as one, because it can be any size and either sign. We
# need to squeeze it. Very negative scores should land near 0, very positive ones near
# 1, and a score of zero exactly half way. The :term:`sigmoid` function, written
# :math:`\sigma` ("sigma"), does just that:
#
# .. math::
#
#    \sigma(z) = \frac{1}{1 + e^{-z}}
#
# Here :math:`e` is a constant, about 2.718, and ``np.exp`` raises it to a power. For a
# large positive :math:`z`, :math:`e^{-z}` is tiny, so the fraction is nearly 1. What do
# you get for :math:`z = 0`?


def sigmoid(z):
    """Squeeze a score, or an array of scores, to between 0 and 1."""
    return 1 / (1 + np.exp(-z))


for z in [-4, -2, -1, 0, 1, 2, 4]:
    print("score", z, "gives", round(sigmoid(z), 3))

# %%
# To draw the whole curve, we use ``np.linspace`` to make many evenly spaced scores.
import matplotlib.pyplot as plt

many_scores = np.linspace(-6, 6, 200)

fig, ax = plt.subplots(figsize=(6, 3.5), layout="constrained")
ax.plot(many_scores, sigmoid(many_scores), color="black")
ax.set(xlabel="score z", ylabel="probability of setosa", yticks=[0, 0.25, 0.5, 0.75, 1])
ax.grid()
# Figure: An S-shaped curve. It starts flat near zero, climbs most steeply through one
# half where the score is zero, and flattens again just below one.
plt.show()

# %%
# A :term:`linear classifier` followed by the sigmoid is called
# :term:`logistic regression`. The name is historical: it is a classifier.
#
# Its output :math:`p = \sigma(z)` is the probability of the positive class, and
# :math:`1 - p` is left for the other. We answer with the likelier one. Since :math:`p`
# is at least 0.5 exactly when :math:`z` is at least zero, the
# :term:`decision boundary` is the same straight line as before. On the line itself it
# is a toss-up, and either answer will do.
#
# .. quiz::
#    :misconception: A low output means that the model is unsure.
#
#    The model gives three flowers these probabilities of being setosa. About which is
#    it most sure of the species?
#
#    - [ ] 0.80
#
#      This is the likeliest setosa, but it leaves one chance in five of versicolor.
#
#    - [ ] 0.50
#
#      This is as unsure as the model can be.
#
#    - [x] 0.03
#
#      The model is nearly certain that this one is versicolor. Both ends of the scale
#      are confident.
#
# .. quiz::
#    :misconception: The sigmoid is curved, so the boundary is curved too.
#
#    With two features, what shape do the points whose probability is 0.5 form?
#
#    - [x] A straight line.
#
#      They are the points whose score is zero, just as for the perceptron.
#
#    - [ ] An S-shaped curve, like the sigmoid.
#
#      The S shows how the probability changes as you *cross* the boundary. It is not
#      the shape of the boundary.
#
#    - [ ] A band, which is wider if the weights are small.
#
#      The probabilities *near* one half form a band. Exactly one half needs a score of
#      exactly zero.
#
# What the length is for
# ----------------------
# Take a flower at the centred point (0, −0.5): average in length, and half a centimetre
# narrower than average. Both models put it on the versicolor side. Will they be equally
# sure?
flower = np.array([0, -0.5])
for w in [w_short, w_long]:
    z = flower @ w
    print("weights", w, " score", z, " probability of setosa", round(sigmoid(z), 4))

# %%
# The short arrow gives setosa a 38% chance, and the long one only 18%. They give the
# same answer, but the long arrow is surer of it. Its score is three times as far from
# zero, so the sigmoid carries it further from one half.
#
# Let us see that for every flower. We draw each one by its distance from the boundary,
# counted as negative on the versicolor side. The score is that distance times the
# length of the arrow, which by Pythagoras is :math:`\sqrt{w_1^2 + w_2^2}`. In NumPy
# that is ``np.linalg.norm(w)``.
import classify_edu as ce

distances = X @ w_short / np.linalg.norm(w_short)
walk = np.linspace(-1.5, 1.5, 200)
places = np.column_stack([distances, is_setosa])  # A table of two columns: across, up.

ax = ce.plot_classes(places, y, class_names=iris.target_names)
ax.plot(walk, sigmoid(np.linalg.norm(w_short) * walk), "k--", label="short arrow")
ax.plot(walk, sigmoid(np.linalg.norm(w_long) * walk), "k-", label="long arrow")
ax.legend(loc="lower right")
ax.set(xlabel="distance from the boundary (cm)", ylabel="probability of setosa")
# Figure: Two curves cross one half at the boundary. The short arrow's rises gently, and
# the long arrow's rises steeply. Setosa flowers sit along the top, nearly all on the
# right, and versicolor flowers along the bottom, nearly all on the left.
plt.show()

# %%
# Each flower is drawn at the height that would be ideal for it: 1 for a setosa and 0
# for a versicolor. The curves are what the models actually say. They cross at the
# boundary, and everywhere else the long arrow is the bolder.
#
# **The direction of the weights sets the boundary. Their length sets the confidence.**
#
# Putting a price on confidence
# -----------------------------
# Which model is better? :term:`Accuracy <accuracy>` cannot say, since their answers are
# the same. We need a :term:`loss` that listens to the probabilities.
#
# For each flower, take the probability that the model gave to its *true* species. That
# is :math:`p` for a setosa, and :math:`1 - p` for a versicolor. Then charge minus its
# natural logarithm. The logarithm, :math:`\ln` or ``np.log``, undoes ``np.exp``. All
# you need to know is how the charge behaves:
for p_true in [0.99, 0.9, 0.5, 0.1, 0.01]:
    print("probability", p_true, "for the truth costs", round(-np.log(p_true), 2))

# %%
# Being sure and right is nearly free. Shrugging costs 0.69. Being sure and wrong is
# very dear, and there is no upper limit. The mean charge over all the flowers is the
# :term:`log loss`, and **lower is better**. scikit-learn's ``log_loss`` takes the truth
# and the probabilities of the positive class.
from sklearn.metrics import log_loss

for w in [w_short, w_long]:
    p = sigmoid(X @ w)
    accuracy = ((p > 0.5) == is_setosa).mean()
    loss = log_loss(is_setosa, p)
    print("weights", w, " accuracy", accuracy, " log loss", round(loss, 4))

# %%
# The long arrow wins, with 0.22 against 0.46. This boundary is nearly always right, so
# the short arrow was too timid.
#
# Should we go on stretching it, then? We will multiply the short weights by each whole
# number up to 60. Think about the two flowers on the wrong side, and guess the shape of
# the next curve.
stretches = np.arange(0, 61)
losses = []
for stretch in stretches:
    losses.append(log_loss(is_setosa, sigmoid(X @ (stretch * w_short))))

best = np.argmin(losses)  # The position of the smallest.
print("lowest log loss:", round(losses[best], 3), "at a stretch of", stretches[best])
print("log loss at the end:", round(losses[-1], 3))

fig, ax = plt.subplots(figsize=(6, 3.5), layout="constrained")
ax.plot(stretches, losses, color="black")
ax.set(xlabel="stretch of the weights (−0.5, 1)", ylabel="log loss", ylim=(0, 0.75))
# Figure: The log loss falls steeply as the weights are stretched, reaches a low point,
# and then climbs slowly and steadily.
plt.show()

# %%
# The loss is lowest at a stretch of about 12. Past that, the right answers have little
# left to gain, while the mistakes grow ever more confident and more costly. Log loss
# rewards a model for being as sure as it deserves to be, and no surer.
#
# **Try this.** The explorer starts with the arrow pointing up.
#
# 1. Change only the length. Which of accuracy and log loss moves?
# 2. Turn the arrow until no flower is wrong, and then stretch it. Does the loss turn
#    upwards this time?
# 3. Point the arrow the opposite way. Is a long arrow or a short one better now?
import pandas as pd

named = pd.DataFrame(
    X, columns=["centred sepal length (cm)", "centred sepal width (cm)"]
)
ce.explore_weights(named, y, pos_label=0, class_names=iris.target_names)

# %%
# Length moves only the loss. With every flower wrong, a short arrow is better. With no
# flower wrong, a longer arrow always has a lower loss. Keep that in mind: it will cause
# trouble on the next page.
#
# .. quiz::
#    :misconception: A more confident model is more often right.
#
#    You multiply a model's weights and intercept by 100, and nearly all its
#    probabilities become 0.00 or 1.00. What happens to its accuracy on new flowers?
#
#    - [ ] It rises, since the model now has hardly any doubts.
#
#      The model has learned nothing new. A probability is only the model's claim.
#
#    - [x] It stays the same.
#
#      No score changes sign. The model makes the same mistakes, more loudly.
#
#    - [ ] It falls, since the model is now overconfident.
#
#      The log loss may well get worse, but accuracy ignores confidence.
#
# .. quiz::
#    :misconception: The model with fewer mistakes always has the lower log loss.
#
#    On ten flowers, a timid model always says 0.5. A bold one gives the true species
#    0.99 nine times, but once gives it 0.0001, which costs about 9.2. Which has the
#    lower log loss?
#
#    - [ ] The bold one, because it is right nine times out of ten.
#
#      Log loss does not count mistakes. It prices them, and this one is very dear.
#
#    - [ ] The bold one, because averaging hides a single large charge.
#
#      Add them up. The single charge is more than all ten of the timid model's
#      together.
#
#    - [x] The timid one, although it knows nothing.
#
#      Its mean is 0.69, and the bold model's is 0.93. One confident blunder can undo
#      many good answers.
#
# Your turn
# ---------
# .. exercise:: geometry.score_needed
#    :title: Run the sigmoid backwards
#    :level: warm-up
#
#    What score makes the model 90% sure that a flower is *versicolor*? Set
#    ``score_needed`` to it, to two decimal places or better. You can home in on it by
#    trying values in ``sigmoid``, or solve the formula for :math:`z` with ``np.log``.
score_needed = np.log(0.1 / 0.9)
print(round(score_needed, 3))
print(ce.check("geometry.score_needed", score_needed))

# %%
# .. discussion::
#
#    The probability of setosa must be 0.1, which needs a score of −2.20. In general
#    :math:`z = \ln(p / (1 - p))`. The ratio inside is called the *odds*, so the score
#    of a logistic regression is also known as the *log-odds*.
#
# .. exercise:: geometry.log_loss
#    :title: Write the log loss
#    :level: core
#
#    Write ``my_log_loss(labels, p)`` without scikit-learn. ``labels`` is an array with
#    1 for the positive class and 0 for the other. ``p`` is an array with each sample's
#    probability of being positive.


def my_log_loss(labels, p):
    """Return the log loss, given the probabilities of class 1."""
    p_true = labels * p + (1 - labels) * (1 - p)
    return -np.log(p_true).mean()


print(ce.check("geometry.log_loss", my_log_loss))

# %%
# .. discussion::
#
#    Multiplying by the label, or by one minus the label, switches each term on or off.
#    A loop with an ``if`` is just as good.
#
# .. exercise:: geometry.doubt
#    :title: The width of the doubt
#    :level: stretch
#
#    Call a model *in doubt* wherever its probability is between 0.25 and 0.75. That is
#    a band along the boundary. Set ``band_width`` to its full width in centimetres, for
#    ``w_long``. Find the scores at its two edges, and turn them into distances. You can
#    compare your answer with the picture of the two curves.
edge_score = np.log(0.75 / 0.25)
band_width = 2 * edge_score / np.linalg.norm(w_long)
print(round(band_width, 3))
print(ce.check("geometry.doubt", band_width))

# %%
# .. discussion::
#
#    The band is 0.66 cm wide. For the short arrow it is three times as wide. As the
#    arrow grows the band shrinks towards nothing, and the model comes to sound like a
#    perceptron.
#
# What to remember
# ----------------
# - The sigmoid turns a score into the probability of the positive class.
# - Probabilities near 0 and near 1 are both confident. The doubt is at 0.5.
# - Stretching the weights (and any intercept with them) changes the confidence, and not
#   the answers.
# - Log loss judges probabilities, and punishes confident mistakes hard.
#
# You have been turning and stretching the arrow by hand. :doc:`Next
# </course/2_geometry/3_fitting_logistic>` the computer takes over.
