export const status = {
  "status.welcome": "This boundary is wrong. Press Step to improve it, or click the plot to add a point.",
  "did.addPoint": "Added a point; there {{count|is|are}} now {{count}}.",
  "did.spray": "Sprayed points; there {{count|is|are}} now {{count}}.",
  "did.movePoint": "Moved point {{number}}.",
  "did.setClass": "Point {{number}} is now in class {{name}}.",
  "did.removePoint": "Removed a point, which leaves {{count}}.",
  "did.erase": "Erased, which leaves {{count}} {{count|point|points}}.",
  "did.clear": "Removed every point. Click the plot to place your own.",
  "did.addClass": "Added a class, and the weights start again. {{outputs}}",
  "did.removeClass": "Removed the class and its points; the weights start again.",
  "did.preset":
    "{{shape}}: {{count}} {{count|point|points}}, and a model with {{weights}} {{weights|weight|weights}}.",
  "did.open": "Opened a scene with {{count}} {{count|point|points}}.",
  "did.import":
    "Read {{count}} {{count|point|points}} in {{classes}} classes from {{file}}, and centred and scaled them.",
  "did.setModel": "{{model}}: {{weights}} {{weights|weight|weights}}.",
  "did.setAlpha": "The prior’s precision *α* is now {{alpha}}.",
  "did.setOptimiser": "The next step will be by {{method}}: {{g}}.",
  "did.setWeights": "Changed the weights; these are now the starting weights.",
  "did.rewind": "Back at the starting weights.",
  "did.redraw": "Drew new starting weights at random.",
  "did.fit": "Fitted the weights.",
  "did.back": "Back at step {{number}}.",
  "did.seek": "At step {{number}}.",
  "did.undo": "Undid the last action.",
  "did.redo": "Did it again.",
  "did.cancel": "Cancelled what was being computed.",
  "did.keepFitted": "The weights now follow the points: drag one.",
  "did.stopFitting": "The weights now move only when you step.",
  "did.resume": "Your scene is as you left it.",
  "did.fitPartly": "The fit has reached ln *p* = {{value}}, and is not yet at a maximum.",

  "step.raised": "Step {{number}} raised ln *p* by {{gain}}.",
  "step.lowered": "Step {{number}} lowered ln *p* by {{gain}}.",
  "step.level": "Step {{number}} refined the weights, too slightly to show in ln *p*.",
  "guard.caution":
    "The safeguard damped it with *λ* = {{damping}}, as it does while a network’s quadratic model is unproven.",
  "guard.overshoot":
    "The full step would have overshot, so the safeguard used *η* = {{rate}}, *λ* = {{damping}}.",
  "guard.singular": "Its matrix was singular, so the safeguard used *η* = {{rate}}, *λ* = {{damping}}.",
  "guard.indefinite":
    "−**H** has a negative eigenvalue here, so the safeguard used *η* = {{rate}}, *λ* = {{damping}}.",
  "guard.scaled": "{{damping}} (scaled for each weight)",
  "outcome.converged": "Converged at step {{number}}: ln *p* = {{value}} is a local maximum.",
  "outcome.saddle": "This is a saddle: the gradient is zero, but ln *p* curves upwards in some direction.",
  "outcome.flat": "This point is flat: the gradient is zero, and in some direction so is the curvature.",
  "outcome.singular": "The matrix is singular, so there is no step to take.",
  "outcome.separable":
    "There is no maximum: the classes can be split and there is no prior, so the weights would grow for ever.",
  "outcome.overflow": "The step would send the weights beyond the range of numbers, so nothing moved.",
  "outcome.stalled": "This is not a maximum, but this method’s gain here is lost in rounding error.",
  "failure.recovered":
    "The engine stopped, perhaps for lack of memory. It has started again with your scene.",
  "failure.repeated":
    "The engine keeps stopping, perhaps for lack of memory. Save your scene, close other tabs, and reload this page.",
  "run.paused": "Paused at step {{number}}.",
  "run.limit": "Stopped after {{steps}} {{steps|step|steps}}, as asked.",
  "run.classified": "Every point is classified, at step {{number}}.",
  "idle.undo": "There is nothing to undo.",
  "idle.redo": "There is nothing to redo.",
  "idle.erase": "There is no point here to erase.",
  "idle.start": "There is no step to go back over.",
  "idle.other": "That changed nothing.",
  "did.travelTo": "The page is now in “{{name}}”.",
  "guard.farPoint":
    "A far point’s curvature was holding the weights still, so the safeguard used *η* = {{rate}}.",
  "did.setBeta": "*β* is {{beta}}: noise with a standard deviation of {{noise}}.",
  "did.importCurve":
    "Read {{count}} {{count|point|points}} on a curve from {{file}}, and centred and scaled them.",
  "outcome.kink":
    "It has stopped on a crease, where a ReLU unit switches on, and no step from here gains anything worth having.",
  "outcome.error": "The root mean square error is {{error}}.",
  "did.setScaledBeta":
    "*β* is {{beta}}: noise with a standard deviation of {{noise}} after scaling, or {{unscaled}} in {{name}}.",
};
