//! Undo and redo.

/// The states that something has been through.
pub struct History<T> {
    states: Vec<T>,
    /// How many of them lie ahead of the present one.
    undone: usize,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { states: Vec::new(), undone: 0 }
    }
}

impl<T: Clone + PartialEq> History<T> {
    pub fn present(&self) -> Option<&T> {
        self.states.iter().nth_back(self.undone)
    }

    /// Takes `state` as the present one. If it is new, what was undone is forgotten.
    pub fn observe(&mut self, state: &T) {
        if self.present() != Some(state) {
            self.states.truncate(self.states.len() - std::mem::take(&mut self.undone));
            self.states.push(state.clone());
        }
    }

    /// Whether there is a state `steps` ahead, or behind if that is negative.
    pub fn can_move(&self, steps: isize) -> bool {
        self.undone.checked_add_signed(-steps).is_some_and(|undone| undone < self.states.len())
    }

    /// Goes there, and returns the state to take on.
    pub fn travel(&mut self, steps: isize) -> Option<T> {
        self.can_move(steps).then(|| self.undone = self.undone.saturating_add_signed(-steps))?;
        self.present().cloned()
    }
}
