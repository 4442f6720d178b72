; The GIMP side of remote.py, in the calls of GIMP 2.10.

; Writes one line, (ok VALUE) or (error MESSAGE), for whatever the thunk does.
(define (serve pipe thunk)
  (let ((reply (call/cc (lambda (return)
                          (set! *error-hook* (lambda message (return (list 'error (car message)))))
                          (list 'ok (thunk))))))
    (call-with-output-file pipe (lambda (port) (write reply port) (newline port)))))

; Saves one layer's own pixels, uncut and in its own colour space, as the only layer of an XCF.
(define (save-layer drawable path)
  (let* ((copy (car (gimp-image-duplicate (car (gimp-item-get-image drawable)))))
         (others (cadr (gimp-image-get-layers copy)))
         (layer (car (gimp-layer-new-from-drawable drawable copy))))
    (gimp-image-insert-layer copy layer 0 0)
    (for-each (lambda (other) (gimp-image-remove-layer copy other)) (vector->list others))
    (gimp-file-save RUN-NONINTERACTIVE copy layer path path)
    (gimp-image-delete copy)))

(define (convert-profile image path)
  (gimp-image-convert-color-profile-from-file image (string-append "file://" path)
                                              COLOR-RENDERING-INTENT-RELATIVE-COLORIMETRIC FALSE))

; Leaves nothing for Repeat.
(define (forget-motley-settings)
  (gimp-detach-parasite "motley-last-recipe"))
